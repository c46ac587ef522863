"""The native-messaging host, which answers the extension. docs/protocol.md describes the messages."""
