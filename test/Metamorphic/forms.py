"""The respellings: for each shape of code, other ways to write it that mean the same.

In a form, `$` is the code as it stands, `$1` and `$2` are its parts, `@` is a fresh name, and `SPACE` is
the execution space of the function around it. `HEAD` and `TAIL` are the two pieces of a name cut at random.
`HELPERS` takes along the declarations that the forms inside the code have added.
"""

from typing import NamedTuple

# The compilers define this macro and the translator is not told, so to it these branches are off.
BUILD_MACRO = "RESPELLED"


class Form(NamedTuple):
    kind: str
    use: str
    # Goes before the top-level declaration that holds the use.
    declaration: str = ""
    # Needs the original tokens, so it cannot wrap another form of the same code.
    innermost: bool = False
    # Becomes the file that `use` includes.
    header: str = ""


TRAITS = "#include <type_traits>\n"
ANYWHERE = "__host__ __device__"

NAME = [
    Form("macro", "@", "#define @ $"),
    Form("macro", "@($)", "#define @(...) __VA_ARGS__"),
    Form("paste", "@(HEAD, TAIL)", "#define @(a, b) a##b", True),
    Form("paste", "@(TAIL)", "#define @(tail) HEAD##tail", True),
    Form("paste", "@(HEAD)", "#define @(head) head##TAIL", True),
    Form("ifdef", "@", f"#ifdef {BUILD_MACRO}\n#define @ $\n#endif"),
]

ANY_TYPE = [
    Form("alias", "@", "using @ = $;"),
    Form("alias", "@", "typedef $ @;"),
    Form("alias", "@::type", "struct @ { using type = $; };"),
    Form("template", "@<int>", "template <class> using @ = $;"),
    Form("trait", "std::remove_const_t<const $>", TRAITS),
    Form("trait", "std::decay_t<$ &>", TRAITS),
    Form("trait", "std::common_type_t<$>", TRAITS),
    Form("trait", "@", TRAITS + "using @ = std::conditional_t<sizeof(int) == 4, $, char>;"),
    Form("trait", "@", TRAITS + "using @ = std::enable_if<std::is_signed<int>::value, $>::type;"),
    Form("trait", "@", "#include <tuple>\nusing @ = std::tuple_element_t<1, std::tuple<char, $>>;"),
    Form("trait", "@", "#include <array>\nusing @ = std::array<$, 2>::value_type;"),
    Form("trait", "@<4>::type", "template <int> struct @;\ntemplate <> struct @<4> { using type = $; };"),
    Form("auto", "@", "$ @_make();\nusing @ = decltype(@_make());"),
    Form("ifdef", "@", f"#ifdef {BUILD_MACRO}\nusing @ = $;\n#else\nusing @ = long;\n#endif"),
]

USING = Form("namespace", "@::$", "namespace @ { using ::$; }", True)

CALLEE = [*NAME, Form("macro", "@", "#define @(...) $(__VA_ARGS__)")]

# Copies its arguments, which a literal null pointer or a device symbol would not survive.
FORWARD = [
    Form("template", "@", "template <class... A> SPACE auto @(A... a) { return $(a...); }"),
    Form(
        "template",
        "@",
        "template <class... A> SPACE auto @(A... a) -> decltype($(a...)) { return $(a...); }",
        True,
    ),
    Form(
        "template",
        "@()",
        "struct @ { template <class... A> SPACE auto operator()(A... a) { return $(a...); } };",
    ),
    Form("lambda", "([](auto... a) { return $(a...); })"),
]

VALUE = [
    Form("macro", "@($)", "#define @(...) (__VA_ARGS__)"),
    Form("template", "@($)", f"template <class T> {ANYWHERE} constexpr T @(T v) {{ return v; }}"),
    Form("lambda", "([&] { return $; }())"),
    Form("auto", "([](auto v) { auto copy = v; return copy; })($)"),
    Form(
        "binding",
        "([](auto v) { auto [first, second] = @<decltype(v)>{v, 0}; return first; })($)",
        "template <class T> struct @ { T first; int second; };",
    ),
]

# `$1{$2}`, and the two ways to build it where the type is a template's parameter.
BUILD = "template <class T, class... A> SPACE T @(A... a) { return T{a...}; }"
BUILD_LIKE = "([&](auto like) { return decltype(like){$2}; })($1())"


def rebuilds(components: str) -> list[Form]:
    """Ways to take a vector apart and put it together again. Braces with one value zero the others."""
    names = ", ".join(components)
    rest = "".join(f" if (!w.{each}) w.{each} = v.{each};" for each in components[1:])
    return [
        Form("binding", f"([](auto v) {{ auto [{names}] = v; return decltype(v){{{names}}}; }})($)"),
        Form("lambda", f"([](auto v) {{ decltype(v) w{{v.x}};{rest} return w; }})($)"),
    ]


FORMS = {
    "name": NAME,
    "scalar type": ANY_TYPE,
    "type": [*NAME, *ANY_TYPE, USING],
    "namespace": [
        *NAME,
        Form("namespace", "@", "namespace @ = $;"),
        Form("namespace", "@::inner", "namespace @ { namespace inner = $; }"),
        Form("namespace", "@", "namespace @ { using namespace $; }"),
    ],
    # `$1::$2`
    "member of namespace": [Form("namespace", "@::$2", "namespace @ { using $1::$2; }", True)],
    "warp class": [Form("template", "@", "template <class T, int... N> using @ = $<T, N...>;")],
    "callee": CALLEE,
    "pure callee": [*CALLEE, *FORWARD, *FORWARD, Form("namespace", "::$", "", True)],
    # nvcc's host pass does not declare every device function, so a using-declaration cannot name them all.
    "math function": [USING],
    "plain function": [*CALLEE, USING, Form("auto", "@", "const auto @ = &$;", True)],
    "value": VALUE,
    **{f"vector of {n}": rebuilds("xyzw"[:n]) for n in range(1, 5)},
    # `$1{$2}`
    "braces": [
        Form("template", "@<$1>($2)", BUILD, True),
        Form("lambda", BUILD_LIKE, "", True),
        Form("macro", "@($1, $2)", "#define @(T, ...) T{__VA_ARGS__}", True),
    ],
    # `$1 $3{$2}`
    "braced variable": [
        Form("auto", "auto $3 = $1{$2}", "", True),
        Form("template", "auto $3 = @<$1>($2)", BUILD, True),
        Form("lambda", f"auto $3 = {BUILD_LIKE}", "", True),
        Form("macro", "@($1, $3, $2)", "#define @(T, name, ...) T name{__VA_ARGS__}", True),
    ],
    # `$1 $3 = $2`
    "variable": [
        Form("auto", "auto $3 = static_cast<$1>($2)", "", True),
        Form(
            "binding",
            "auto [@_only] = @<$1>{static_cast<$1>($2)}; auto &$3 = @_only",
            "template <class T> struct @ { T only; };",
            True,
        ),
    ],
    "integer variable": [Form("braces", "$1 $3{$2}", "", True)],
    "variable of its value's type": [Form("auto", "auto $3 = $2", "", True)],
    # `$1 $2 $3`, of which `$2` is the operator.
    "operation": [
        Form(
            "template",
            "@($1, $3)",
            "template <class A, class B> SPACE auto @(A a, B b) { return a $2 b; }",
            True,
        ),
        Form("lambda", "([](const auto &a, const auto &b) { return a $2 b; })($1, $3)", "", True),
        Form("macro", "@($1, $3)", "#define @(a, b) ((a) $2 (b))", True),
        Form("macro", "@($1, $2, $3)", "#define @(a, op, b) ((a) op (b))", True),
    ],
    # `$1<<<$2>>>`
    "launch": [Form("macro", "@($1, $2)", "#define @(kernel, ...) kernel<<<__VA_ARGS__>>>", True)],
    "kernel body": [Form("lambda", "{ [&](auto) $(0); }")],
    "declaration": [
        Form("header", '\n#include "@.h"\n', header="HELPERS\n$"),
        Form("header", '\n#include "@.h"\n$', header="HELPERS"),
        Form("ifdef", f"\n#ifdef {BUILD_MACRO}\nHELPERS\n$\n#endif // @\n"),
        Form("header", '\n#include "@.h"\n', header="$"),
        Form("header", '\n#include "@.cuh"\n', header="#pragma once\n$"),
        Form("ifdef", f"\n#ifdef {BUILD_MACRO}\n$\n#endif // @\n"),
        Form("ifdef", "\n#ifndef @\n$\n#endif\n"),
        Form("ifdef", "\n#ifdef __CUDACC__\n$\n#endif // @\n"),
    ],
}
