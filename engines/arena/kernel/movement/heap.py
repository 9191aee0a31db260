"""The search's priority queue. `heapq` would need memory management, which the kernel lacks."""

from ..compiler import compiled
from ..core.world import World


@compiled
def push(w: World, priority: int, node: int) -> None:
    heap, key, at = w.heap, priority << 16 | node, w.heap_size
    w.heap_size += 1
    while at and heap[(at - 1) >> 1] > key:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = key


@compiled
def pop(w: World) -> int:
    """The node with the least priority."""
    heap = w.heap
    w.heap_size -= 1
    least, key, at, child = heap[0], heap[w.heap_size], 0, 1
    while child < w.heap_size:
        child += child + 1 < w.heap_size and heap[child + 1] < heap[child]
        if heap[child] >= key:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = key
    return least & 0xFFFF
