-- The planner takes the tokens to be as few as the sentences, and would hash them all in memory.
SET disabled_optimizers = 'join_order,build_side_probe_side'
