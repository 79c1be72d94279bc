"""Training the model that chooses a page's owner. `training.owner.train.train` is the entry point."""
