"""The name that `comparison` still imports."""

from arffmine.weka.miners.hotspot_splits import HotSpotOptions as HotSpotOptions
