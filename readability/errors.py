"""Errors that a user can mend. Each message names the cause and the fix."""


class ReadabilityError(ValueError):
    """The command line prints these as they are, without a traceback."""


class UsageError(ReadabilityError):
    """An option or argument is wrong, whatever the input."""


class InputError(ReadabilityError):
    """A file or a table cannot be used."""


class LanguageError(ReadabilityError):
    """No installed pack can do what was asked for this text."""


class ModelError(ReadabilityError):
    """A model file cannot be opened or applied."""
