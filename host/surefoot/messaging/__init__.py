"""The native-messaging host and its registration with browsers."""
