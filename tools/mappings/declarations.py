"""Reads the names and signatures that a vendor's headers declare, with libclang."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from clang import cindex  # type: ignore[import-not-found]

Cursor = Any
Kind = cindex.CursorKind
RECORDS = (Kind.STRUCT_DECL, Kind.UNION_DECL, Kind.CLASS_DECL)
TYPES = (*RECORDS, Kind.ENUM_DECL, Kind.TYPEDEF_DECL, Kind.TYPE_ALIAS_DECL, Kind.CLASS_TEMPLATE)
FUNCTIONS = (Kind.FUNCTION_DECL, Kind.FUNCTION_TEMPLATE)

# The interop headers need no more of OpenGL than this.
OPENGL = ("/stand-ins/GL/gl.h", "typedef unsigned GLuint; typedef unsigned GLenum;")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    has_default: bool


@dataclass
class Declaration:
    kind: str
    header: str
    overloads: list[tuple[Parameter, ...]] = field(default_factory=list)
    # A typedef's underlying type, an enumerator's enum, or a macro's replacement.
    definition: str = ""
    value: int | None = None
    fields: list[str] = field(default_factory=list)
    # Whether the name may follow `struct`, `union` or `enum`.
    is_tag: bool = False


Declarations = dict[str, Declaration]


def parse(headers: Sequence[str], flags: Sequence[str], vendor_root: Path) -> Declarations:
    """Returns what the files under vendor_root declare at file scope once headers are included."""
    source = ("headers.cpp", "".join(f"#include <{header}>\n" for header in headers))
    unit = cindex.TranslationUnit.from_source(
        source[0],
        [*flags, "-std=c++17", "-w", "-I/stand-ins"],
        unsaved_files=[source, OPENGL],
        options=cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        | cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    for diagnostic in unit.diagnostics:
        raise SystemExit(f"cannot parse the headers in {vendor_root}: {diagnostic}")

    found: Declarations = {}
    for cursor in _file_scope(unit.cursor):
        file = cursor.location.file
        if file and file.name.startswith(str(vendor_root)):
            _add(cursor, Path(file.name).name, found)
    _resolve_aliases(found)
    return found


def _file_scope(parent: Cursor) -> Iterator[Cursor]:
    for cursor in parent.get_children():
        if cursor.kind == Kind.LINKAGE_SPEC:
            yield from _file_scope(cursor)
        elif cursor.kind not in (Kind.MACRO_INSTANTIATION, Kind.INCLUSION_DIRECTIVE):
            yield cursor


def _add(cursor: Cursor, header: str, found: Declarations) -> None:
    name = cursor.spelling
    if cursor.kind in FUNCTIONS:
        found.setdefault(name, Declaration("function", header)).overloads.append(_parameters(cursor))
    elif cursor.kind == Kind.MACRO_DEFINITION:
        replacement = " ".join(token.spelling for token in list(cursor.get_tokens())[1:])
        found.setdefault(name, Declaration("macro", header, definition=replacement))
    elif cursor.kind == Kind.VAR_DECL:
        found.setdefault(name, Declaration("enumerator", header))
    elif cursor.kind in TYPES and name.isidentifier():
        declaration = found.setdefault(name, Declaration("type", header))
        if cursor.kind == Kind.TYPEDEF_DECL:
            declaration.definition = cursor.underlying_typedef_type.get_canonical().spelling
        elif cursor.get_usr().split("@")[-2] in ("S", "U", "E"):  # "SA" is an unnamed struct's typedef.
            declaration.is_tag = True
        declaration.fields = list(_fields(cursor.type)) or declaration.fields

    if cursor.kind == Kind.ENUM_DECL:
        for member in cursor.get_children():
            if member.kind == Kind.ENUM_CONSTANT_DECL:
                found[member.spelling] = Declaration(
                    "enumerator", header, definition=name, value=member.enum_value
                )


def _parameters(function: Cursor) -> tuple[Parameter, ...]:
    return tuple(
        Parameter(
            parameter.spelling,
            parameter.type.spelling,
            any(child.kind.is_expression() for child in parameter.get_children()),
        )
        for parameter in function.get_children()
        if parameter.kind == Kind.PARM_DECL
    )


def _fields(record: Any) -> Iterator[str]:
    """Members of unnamed structs and unions count as their parent's."""
    for member in record.get_canonical().get_fields():
        if member.spelling.isidentifier():
            yield member.spelling
        if member.type.get_declaration().is_anonymous():
            yield from _fields(member.type)


def _resolve_aliases(found: Declarations) -> None:
    """`#define cuMemAlloc cuMemAlloc_v2` declares a function, as far as its users can tell."""
    for name, declaration in found.items():
        if declaration.kind != "macro":
            continue
        words = declaration.definition.split()
        is_per_thread = len(words) == 4 and "_API_PT" in words[0]
        target = found.get(words[2] if is_per_thread else declaration.definition)
        if target and target.kind != "macro":
            found[name] = replace(target, header=declaration.header)
