"""One workspace's cache. It keeps one value a name, so the limit on points also bounds its size."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Cache:
    def __init__(self) -> None:
        self._entries: dict[str, tuple[Hashable, Any]] = {}

    def has(self, name: str, key: Hashable) -> bool:
        return name in self._entries and self._entries[name][0] == key

    def peek(self, name: str, key: Hashable) -> Any:
        return self._entries[name][1] if self.has(name, key) else None

    def get(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        if not self.has(name, key):
            self._entries.pop(name, None)  # frees the old value before the new one is built
            self._entries[name] = key, compute()
        return cast(T, self._entries[name][1])
