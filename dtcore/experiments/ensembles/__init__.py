"""From one tree to many: why a tree wobbles, what averaging and boosting cure, and the way back to one."""
