"""Starting, confining and timing the child that an entry runs in."""
