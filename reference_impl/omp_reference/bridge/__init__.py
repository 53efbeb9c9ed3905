"""A dsh plugin that shares omp's project memory. The files are omp's, so it is stricter than omp.

The plugin's JavaScript starts Python once for each snapshot and each tool call, without site packages.
So these modules need only the standard library, and import its slow parts where they use them. The one exception is
PyYAML, which is loaded for a user who has set omp's budget.
"""

from ._gates import Refused, learn
from ._options import BadOptions
from ._package import export_plugin

__all__ = ["BadOptions", "Refused", "export_plugin", "learn"]
