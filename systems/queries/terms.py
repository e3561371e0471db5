"""A match's handicaps and bans."""

from components import MATCH_UID, MatchTerms, View

USUAL = MatchTerms()


def terms_of(view: View) -> MatchTerms:
    return view.entities[MATCH_UID].get(MatchTerms) or USUAL
