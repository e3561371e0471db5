"""A club's members do ordinary things at random on a real server, which is killed now and then.

`python -m tests.net.soak SEED STEPS` runs it at length. The seed decides the choices, but not the timing.
"""
