from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import attrs

from shapex_core import Command, Context

if TYPE_CHECKING:
    from shapex_scan.barcode import Barcode


class ScanCommand(Command):
    """Find bar codes in hexadecimal bitmaps, and sum the digits of the valid ones.

    The input is a count of grids; then for each a line 'H W', and H rows of W hex characters.
    """

    name = "scan"
    example = "shapex scan docs/examples/scan.txt --list"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
        parser.add_argument("--strict", action="store_true", help="enforce the problem's limits")
        parser.add_argument(
            "--count-repeats", action="store_true", help="count every copy of equal digits"
        )
        parser.add_argument("--list", action="store_true", help="show each code under its sum")
        parser.add_argument("--json", action="store_true", help="the same as --list, as JSON")

    def run(self, args: Namespace, context: Context) -> None:
        from shapex_scan.problem import answer, read_grids
        from shapex_scan.scanner import in_reading_order

        results = []
        with context.open(args.file, strict=args.strict) as source:
            for codes in read_grids(source):
                listed = in_reading_order(codes) if args.list or args.json else []
                results.append((answer(listed or codes, count_repeats=args.count_repeats), listed))
        if args.json:
            import json  # Every command imports this module, and few need json.

            cases = [
                {"case": case, "answer": total, "codes": list(map(_as_json, codes))}
                for case, (total, codes) in enumerate(results, 1)
            ]
            print(json.dumps({"cases": cases}))
            return
        for case, (total, listed) in enumerate(results, 1):
            print(f"#{case} {total}", *map(_as_text, listed), sep="\n")


def _as_json(code: Barcode) -> dict[str, object]:
    return attrs.asdict(code) | {"valid": code.valid}


def _as_text(code: Barcode) -> str:
    return (
        f"  {code.digits} {'valid' if code.valid else 'invalid'}: row {code.row}, bit {code.bit}, "
        f"thickness {code.thickness}, height {code.height}"
    )
