"""The name that `comparison` still imports."""

from arffmine.weka.miners.tertius_literals import TertiusOptions as TertiusOptions
