"""Many pages: finding them, workers, resuming, a cluster."""
