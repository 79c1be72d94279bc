"""Training the two taggers of publications. `training.papers.train.train` is the entry point."""
