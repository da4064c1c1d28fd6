SET disabled_optimizers = $names
