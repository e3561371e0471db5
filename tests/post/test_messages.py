"""What a message survives, and what it is refused for."""

import textwrap
import zlib
from base64 import b64encode
from dataclasses import replace

import pytest

from components import Buy, EndTurn, Map, Resign, Undo
from components.phase import Forfeit
from tests.post.players import pass_round, table
from trench_ecs.engine.encoding import encode
from trench_ecs.mods.loading import load_catalog
from trench_ecs.post import is_turn, is_turn_file, opening, writing
from trench_ecs.post.errors import PostRefusal
from trench_ecs.post.lines import CHAT_LINE, MOST_TEXT, line_of, messages_in, text_in
from trench_ecs.post.order import writer_of
from trench_ecs.post.records import digest_of


@pytest.fixture
def pair():
    """Both have played a turn, and it is Anna's again."""
    pass_round(players := table())
    return players


def refused(player, line):
    before = player.post
    with pytest.raises(PostRefusal) as caught:
        player.take(line)
    assert player.post == before
    return caught.value


def forged(message, **changes):
    *earlier, last = message.letters
    if "commands" in changes:
        changes["commands"] = encode(changes["commands"]).decode()
    return line_of(replace(message, letters=(*earlier, replace(last, **changes))))


def test_a_turn_brings_the_friend_to_the_same_position_with_its_note(pair):
    anna, ben = pair
    anna.play(Buy(0), EndTurn())
    anna.post = writing.with_note(anna.post, "Your move, {name}\x1b")
    ben.take(line := anna.send())
    assert ben.match.hash() == anna.match.hash()
    assert ben.match.history.commands == [EndTurn(), EndTurn(), Buy(0), EndTurn()]
    assert [(note.seat, note.text) for note in ben.post.notes] == [(0, "Your move, {name}")]
    assert [seat.name for seat in anna.post.standing.seats] == ["Anna", "Ben"]
    assert len(line) < CHAT_LINE / 4 and not set(line) & set("_*~`")


@pytest.mark.parametrize(
    "mangle",
    [
        lambda line: f"Here you go: {line}. See you on Sunday!",
        lambda line: (
            "On Monday, Anna wrote:\r\n" + "".join(f"> > {one}\r\n" for one in textwrap.wrap(line, 5))
        ),
        lambda line: f"```\n{line}\n```",
        lambda line: "\ufeff" + "\u200b".join(line),
        lambda line: "=\r\n".join(textwrap.wrap(line.replace("+", "\\+"), 72)),
    ],
)
def test_a_line_survives_chat_and_mail(pair, mangle):
    line = pair[0].play()
    assert is_turn(mangle(line))
    assert messages_in(mangle(line)) == ([pair[0].message()], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_known_by_its_content(pair, tmp_path, encoding):
    (path := tmp_path / "message.txt").write_bytes(f"Für Ben\r\n{pair[0].play()}\r\n".encode(encoding))
    assert is_turn_file(path) and messages_in(text_in(path))[0] == [pair[0].message()]
    assert not is_turn_file(path.rename(path.with_suffix(".json"))) and not is_turn_file(tmp_path)


def test_several_lines_are_taken_oldest_first_and_a_cut_one_spoils_no_other(pair):
    anna, ben = pair
    ben.take(first := anna.play())
    second = ben.play()
    messages, refusals = messages_in(f"{second}\n{first[:60]}\n{first}")
    assert [one.sender for one in messages] == [0, 1] and [one.kind for one in refusals] == ["cut_short"]


def test_each_fault_of_a_line_has_its_name(pair):
    anna, ben = pair
    line, message = anna.play(Buy(0), EndTurn()), anna.message()
    bomb = b64encode(zlib.compress(b" " * 2**23)).decode().rstrip("=")
    unknown = forged(message, commands=[{"do": "teleport"}])
    for kind, text in [
        ("not_a_turn", "hello"),
        ("cut_short", line[:-20]),
        ("damaged", line[:40] + line[44:]),
        ("newer", line.replace("TRENCH-1-", "TRENCH-2-")),
        ("too_large", f"TRENCH-1-{bomb}-END"),
        ("too_large", line + " " * MOST_TEXT),
        ("too_large", line * 21),
        ("own", ben.send()),
        ("out_of_order", line_of(replace(message, first=3))),
        ("illegal", unknown),
        ("plugin", line_of(replace(messages_in(unknown)[0][0], plugins=("teleport",)))),
    ]:
        assert refused(ben, text).kind == kind
    assert refused(table()[1], line).kind == "other_match"
    ben.take(line)
    assert refused(ben, line).kind == "repeated"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"commands": [EndTurn(), Resign()]}, "not the sender's to play"),
        ({"commands": [Buy(0), Undo(), EndTurn()]}, "not the sender's to play"),
        ({"commands": [Forfeit(1)]}, "your own seat"),
        ({"seat": 1}, "your own seat"),
        ({"commands": [Buy(0), EndTurn()]}, "another position"),
        ({"commands": [Buy(0)]}, "does not end"),
        ({"commands": [{"do": "dig", "unit": [9, 9]}]}, "cannot be played"),
        ({"ruling": "claim", "commands": [Forfeit(1)]}, "before the agreed time"),
        ({"ruling": "resign", "commands": [Forfeit(1)]}, "not the sender's to play"),
    ],
)
def test_an_illegal_turn_is_refused_with_its_cause(pair, changes, cause):
    anna, ben = pair
    anna.play()
    refusal = refused(ben, forged(anna.message(), **changes))
    assert refusal.kind == "illegal" and cause in str(refusal)


def test_a_second_version_of_a_turn_is_refused_and_so_is_what_follows_it(pair):
    anna, ben = pair
    before = anna.post
    ben.take(anna.play())
    reply, anna.post = ben.play(), before
    assert refused(ben, anna.play(Buy(0), EndTurn())).kind == "other_version"
    assert refused(anna, reply).kind == "other_version"


def test_the_whole_match_gives_a_lost_one_back(pair):
    anna, ben = pair
    anna.play()
    ben.post = None
    ben.take(anna.send(whole=True))
    anna.take(ben.play())
    assert anna.match.hash() == ben.match.hash() and len(ben.post.letters) == 4


def test_the_friend_chooses_a_commander_and_plays_with_the_first_message():
    ben, anna = table("breakthrough", host=1, commanders=["commander_embry", "commander_gaudry"])
    ben.take(invitation := anna.send())
    anna.take(ben.play())
    assert len(invitation) < 400 and anna.match.hash() == ben.match.hash()
    assert {"commander_embry", "commander_gaudry"} <= anna.match.snapshot.rules.prefabs.keys()
    assert writer_of(anna.post) == 1


def test_a_release_with_other_stock_asks_for_the_file_which_holds_the_rules(monkeypatch):
    anna, ben = table()
    line = anna.play()
    monkeypatch.setattr(opening, "exported", lambda *_: "[]")
    refusal = refused(ben, line)
    assert refusal.kind == "other_rules" and "Anna" in str(refusal) and "Save as a file" in str(refusal)
    ben.take(anna.send(with_rules=True))
    assert ben.match.hash() == anna.match.hash()


def test_an_own_map_travels_without_the_stock_rules():
    stock = load_catalog().get(Map, "three_ways")
    anna, ben, _ = table("frontline", replace(stock, id="mine", name="Mine"))
    ben.take(line := anna.play())
    assert len(line) < CHAT_LINE and ben.match.hash() == anna.match.hash()


def test_a_mod_travels_and_is_checked_as_a_mod(tmp_path):
    (mod := tmp_path / "mod.json").write_text('{"id": "gunner", "components": {"Health": {"max": 777}}}')
    anna, ben = table(mods=[mod])
    line, message = anna.play(), anna.message()
    content = message.content.replace('"max":777', '"max":-1')
    spoilt = replace(message, content=content, setup=replace(message.setup, digest=digest_of(content)))
    assert "Health.max" in str(refused(ben, line_of(spoilt)))
    assert (
        refused(ben, line_of(replace(message, setup=replace(message.setup, rules_version=99)))).kind
        == "newer"
    )
    ben.take(line)
    assert b'"max":777' in encode(ben.match.snapshot.rules)
