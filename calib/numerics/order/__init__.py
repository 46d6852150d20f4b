"""One model of the finishing order, behind the chances of a place and of every exotic selection."""
