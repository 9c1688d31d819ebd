"""One module for each command, or pair of them. They are thin: the work is the library's."""
