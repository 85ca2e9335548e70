"""Builds archives in memory, from a dict of names and contents."""
import io
import struct
import tarfile
import zipfile
import zlib


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def tar_of(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.PAX_FORMAT) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def zip_of(files, method=zipfile.ZIP_DEFLATED, zip64=False):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=zip64) as entry:
                entry.write(as_bytes(content))
    return buffer.getvalue()


def rar_of(files):
    """RAR 5 with the files stored, since no free program writes the format."""

    def number(value):
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)

    def block(fields):
        sized = number(len(fields)) + fields
        return struct.pack("<I", zlib.crc32(sized)) + sized

    archive = b"Rar!\x1a\x07\x01\x00" + block(b"\x01\x00\x00")
    for name, content in files.items():
        data, path = as_bytes(content), name.encode()
        archive += block(b"\x02\x02" + number(len(data)) + b"\x04" + number(len(data)) + number(0o100644)
                         + struct.pack("<I", zlib.crc32(data)) + b"\x00\x01" + number(len(path)) + path) + data
    return archive + block(b"\x05\x00\x00")
