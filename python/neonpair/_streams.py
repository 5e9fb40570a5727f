"""Streams as file objects."""

from __future__ import annotations

import io
import warnings
from types import TracebackType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer
    from typing_extensions import Self

    from ._native import Reading, Writing

_CHUNK = 65536


class Encryptor(io.BufferedIOBase):
    """Encrypts what is written to it, from `Sender.encryptor`. It never closes its target.

    The file is complete once a `with` block ends normally or, outside one, after `close`.
    Otherwise it is abandoned, and does not decrypt.
    """

    def __init__(self, stream: Writing) -> None:
        self._stream = stream
        self._in_block = False

    def writable(self) -> bool:
        return True

    def write(self, data: ReadableBuffer, /) -> int:
        return self._stream.write(data)

    def flush(self) -> None:
        """Flushes the chunks written so far. The current one stays until it is full."""
        if self._stream.is_open():
            self._stream.flush()

    def close(self) -> None:
        # A wrapper such as TextIOWrapper closes this even after an exception, so the block decides.
        if self.closed or self._in_block:
            return
        try:
            self._stream.finish()
        finally:
            super().close()

    def _abandon(self) -> None:
        self._stream.abandon()
        super().close()

    def __enter__(self) -> Self:
        super().__enter__()
        self._in_block = True
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._in_block = False
        if kind is None:
            self.close()
        else:
            self._abandon()

    def __del__(self) -> None:
        if self._stream.is_open():
            self._abandon()
            message = "an Encryptor was never closed, so its file does not decrypt"
            warnings.warn(message, RuntimeWarning, stacklevel=2)


class _Plaintext(io.RawIOBase):
    def __init__(self, stream: Reading, seekable: bool) -> None:
        self._stream = stream
        self._seekable = seekable

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def readinto(self, buffer: WriteableBuffer, /) -> int:
        view = memoryview(buffer).cast("B")
        part = self._stream.read(len(view))
        view[: len(part)] = part
        return len(part)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self._stream.read(_CHUNK), b""))

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def close(self) -> None:
        self._stream.close()
        super().close()


class Decryptor(io.BufferedReader):
    """The plaintext of a file, from `Recipient.decryptor`. It never closes its source.

    It gives only chunks that it has verified, but the plaintext is known to be complete only at
    its end. It can seek if its source can, unless the file is armoured or a signature is required.
    """

    def __init__(self, stream: Reading, seekable: bool) -> None:
        super().__init__(_Plaintext(stream, seekable), _CHUNK)
        self._stream = stream
        self._signer: bytes | None = None

    @property
    def signer(self) -> bytes | None:
        """Who signed the file, once it is read to its end, for a recipient with `signed_by`."""
        return self._signer if self.closed else self._stream.signer()

    def close(self) -> None:
        self._signer = self.signer
        super().close()
