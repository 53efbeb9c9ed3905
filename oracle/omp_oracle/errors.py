"""The one way to say that nothing can be judged."""


class SetupError(Exception):
    """Something needed could not be fetched, trusted or started. The message is written for the user."""


class UnfitMachine(SetupError):
    """A program is missing, or the system is not supported. A run that needs it is not begun."""


class CannotCut(SetupError):
    """A release's source is not laid out as a slice expects. The release may still run whole."""
