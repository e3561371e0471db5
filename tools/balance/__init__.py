"""Measures a ruleset against its balance targets, and prints the tables of docs/balance.md.

python -m tools.balance mirror --size 100
python -m tools.balance field --ruleset breakthrough --size 224 --log games.jsonl
python -m tools.balance report --log games.jsonl
"""
