"""The native-messaging host, which answers the extension. docs/architecture.md describes the messages."""
