"""`make bench`: the app and its peers, timed in one run on this machine."""
