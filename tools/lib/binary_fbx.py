"""Blender imports only binary FBX. This rewrites an ASCII file with its exporter's encoder."""

import re
from pathlib import Path
from typing import Any

from io_scene_fbx import encode_bin

TOKEN = re.compile(r'"[^"]*"|;[^\n]*|[{}]|[^\s,{}";]+')
# ASCII does not say what type a number has, and Blender insists on the usual one.
WHOLE_ARRAYS = {"PolygonVertexIndex", "Edges", "Indexes", "Materials", "Smoothing", "UVIndex",
                "NormalsIndex", "ColorIndex", "KeyAttrFlags", "KeyAttrRefCount"}
WHOLE_PROPERTIES = {"int", "enum", "bool", "Bool", "Integer", "Visibility Inheritance"}


def add_array(element: Any, words: list[str]) -> None:
    name = element.id.decode()
    if name == "KeyTime":
        element.add_int64_array([int(word) for word in words])
    elif name in WHOLE_ARRAYS:
        element.add_int32_array([int(word) for word in words])
    elif name.startswith("Key"):
        element.add_float32_array([float(word) for word in words])
    else:
        element.add_float64_array([float(word) for word in words])


def add_value(element: Any, parent: bytes, earlier: list[str], word: str) -> None:
    kind = earlier[1].strip('"') if element.id == b"P" and len(earlier) > 1 else ""
    if element.id == b"Content":
        element.add_bytes(b"")  # a pose needs no texture
    elif not re.fullmatch(r"-?[\d.]+(e.*)?", word):
        element.add_string(re.sub(r"^(\w+)::(.*)", "\\2\0\1\\1", word.strip('"')).encode())
    elif kind in ("KTime", "ULongLong") or parent in (b"Objects", b"Connections", b"PoseNode"):
        element.add_int64(int(word))
    elif kind in WHOLE_PROPERTIES or not kind and re.fullmatch(r"-?\d{1,9}", word):
        element.add_int32(int(word))
    else:
        element.add_float64(float(word))


def readable(path: str, folder: str) -> str:
    """The file itself if it is binary, or else a binary copy of it in the folder."""
    data = Path(path).read_bytes()
    if data.startswith(b"Kaydara"):
        return path
    parents = [encode_bin.FBXElem(b"")]
    earlier: list[str] = []
    words = (word for word in TOKEN.findall(data.decode("latin-1")) if word[0] != ";")
    for word in words:
        if word == "{":
            parents.append(parents[-1].elems[-1])
        elif word == "}":
            parents.pop()
        elif word[0] == "*":
            add_array(parents[-1].elems[-1], list(iter(words.__next__, "}"))[2:])
        elif word[-1] == ":":
            parents[-1].elems.append(encode_bin.FBXElem(word[:-1].encode()))
            earlier = []
        else:
            add_value(parents[-1].elems[-1], parents[-1].id, earlier, word)
            earlier.append(word)
    copy = str(Path(folder, "binary.fbx"))
    encode_bin.write(copy, parents[0], 7400)
    return copy
