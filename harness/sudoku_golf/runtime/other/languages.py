"""The built-in languages. To add one, add a declaration; model/language.py explains the fields."""

from ...core.model.language import PYTHON, Language

_DECLARED = (
    PYTHON,
    Language(
        "javascript",
        ".js",
        ("node", "{file}"),
        aliases=("nodejs",),
        package="nodejs",
        # Debian ships these parts of node as separate files.
        reads=tuple(
            f"{{prefix}}/share/nodejs/{part}"
            for part in ("acorn*", "cjs-module-lexer", "minimatch", "undici")
        ),
        environment=(("OPENSSL_CONF", "/dev/null"),),
        proof='require("fs").readFileSync(0);console.log("ok")',
        chance=r"random|Random|Date|performance|hrtime|uptime|\bpid\b",
        driver="driver.cjs",
        largest_int=2**53,
    ),
    Language(
        "ruby",
        ".rb",
        ("ruby", "{file}"),
        package="ruby",
        reads=(
            *("{prefix}/lib*/ruby", "{prefix}/lib/*-linux-*/ruby", "{prefix}/share/ruby"),
            *("{prefix}/share/rubygems*", "{prefix}/lib/*-linux-*/rubygems-integration"),
        ),
        proof='require "set";puts Set[:ok].first',
        chance=r"[rR]and|shuffle|sample|Time|clock|object_id|__id__|\.hash\b|\$\$",
        driver="driver.rb",
        reserved_memory=400 * 1024 * 1024,  # from Ruby 3.3 on
    ),
    Language(
        "perl",
        ".pl",
        ("perl", "{file}"),
        package="perl",
        reads=(
            *("{prefix}/lib/*-linux-*/perl", "{prefix}/lib/*-linux-*/perl-base"),
            *("{prefix}/share/perl", "{prefix}/lib*/perl5", "{prefix}/lib/5.*"),
        ),
        proof='use List::Util "first";print first{1}"ok"',
        # A hash has another order in each run.
        chance=r"rand|time|shuffle|keys|values|each|%[a-z]\w*[;,)}]|\$\$|\$\^T",
    ),
    Language(
        "php",
        ".php",
        ("php", "-d", "short_open_tag=1", "-d", "display_errors=stderr", "{file}"),
        package="php-cli",
        reads=("/etc/php*", "{prefix}/etc/php*", "{prefix}/lib*/php", "/usr/share/zoneinfo"),
        proof='<?echo"ok";',
        chance="rand|shuffle|time|date|uniqid|lcg_|getmypid",
    ),
    Language(
        "lua",
        ".lua",
        ("lua5.4", "{file}"),
        aliases=("lua54", "lua"),
        package="lua5.4",
        reads=(),
        proof='print"ok"',
        chance=r"random|os\.|\bpairs|next",  # Tables have no fixed order.
    ),
    Language(
        "c",
        ".c",
        ("tcc", "-run", "{file}"),
        package="tcc",
        reads=(
            *("/usr/include", "{prefix}/lib*/tcc", "{prefix}/lib/*-linux-*/tcc"),
            *("/usr/lib*/libc_nonshared.a", "/usr/lib/*-linux-*/libc_nonshared.a"),
        ),
        proof='#include <stdio.h>\nint main(){puts("ok");}',
        chance="rand|time|clock|getpid",
    ),
)
LANGUAGES = {language.name: language for language in _DECLARED}
