"""The errors that a user can mend. Each message names the place and the fix."""


class RapierError(Exception):
    """The base of every error that the command line prints without a traceback."""


class SetupError(RapierError):
    """SWI-Prolog, WordNet or an optional package is missing."""


class CorpusError(RapierError):
    """A document or its annotations cannot be read, written or learned from."""


class RuleError(RapierError):
    """A rule file or a pattern is not in the rule language."""


class OptionError(RapierError):
    """An option has a value that it cannot take."""
