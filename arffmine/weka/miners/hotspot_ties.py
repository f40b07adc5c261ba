"""The sort and the heap of Weka's HotSpot. How their ties fall shapes the report."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

Entry = TypeVar("Entry")


def heap_order(ranked: Iterable[tuple[Any, Entry]]) -> Iterator[Entry]:
    """The entries of (rank, entry) pairs, lowest rank first. `heapq` breaks ties otherwise."""
    heap: list[tuple[Any, Entry]] = []
    for at, pair in enumerate(ranked):
        heap.append(pair)
        while at and pair[0] < heap[parent := (at - 1) // 2][0]:
            heap[at], heap[parent], at = heap[parent], pair, parent
    while heap:
        yield heap[0][1]
        heap[0], at = heap[-1], 0
        heap.pop()
        while (child := 2 * at + 1) < len(heap):
            child += child + 1 < len(heap) and heap[child + 1][0] < heap[child][0]
            if not heap[child][0] < heap[at][0]:
                break
            heap[at], heap[child], at = heap[child], heap[at], child


def quicksort_order(values: list[float]) -> list[int]:
    """The order that the textbook's median-of-three quicksort gives."""
    order, spans = list(range(len(values))), [(0, len(values) - 1)]

    def put_in_order(first: int, second: int) -> None:
        if values[order[first]] > values[order[second]]:
            order[first], order[second] = order[second], order[first]

    while spans:
        low, high = spans.pop()
        middle = (low + high) // 2
        if high > low:
            put_in_order(low, middle)
            put_in_order(low, high)
            put_in_order(middle, high)
        if high - low > 2:
            order[middle], order[high - 1] = order[high - 1], order[middle]
            centre = _partition(values, order, low, high - 1)
            spans += (low, centre - 1), (centre + 1, high)
    return order


def _partition(values: list[float], order: list[int], left: int, end: int) -> int:
    """The pivot is at `end`. Returns where it belongs, and puts it there."""
    pivot, right = values[order[end]], end
    while True:
        left, right = left + 1, right - 1
        while values[order[left]] < pivot:
            left += 1
        while values[order[right]] > pivot:
            right -= 1
        if left >= right:
            order[left], order[end] = order[end], order[left]
            return left
        order[left], order[right] = order[right], order[left]
