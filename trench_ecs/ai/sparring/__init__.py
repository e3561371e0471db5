"""Sparring partners: fixed players, each with one plan that a person would try.

They share no judgement with the planner, so they stay as they are when it is tuned.
"""
