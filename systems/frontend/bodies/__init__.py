"""Moving, colliding and breaking. The PhysicsSystem calls these."""
