"""Where the package still looks for these two."""

from arffmine.weka.apriori import apriori as apriori
from arffmine.weka.fpgrowth import fpgrowth as fpgrowth
from arffmine.weka.result import WekaResult as WekaResult
