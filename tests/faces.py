"""A contract for import-linter: one subject reaches another only through its __init__.py."""

from importlinter import Contract, ContractCheck, output

_SHARED = ("kernel", "models")


def _subject(module: str, layers: tuple[str, ...]) -> str | None:
    """Whose folder a module is in, if it is in one of these layers."""
    _, layer, *within = [*module.split("."), ""]
    return within[0] if layer in layers and len(within) > 2 else None


class Faces(Contract):
    def check(self, graph, verbose):
        reaching_in = [
            f"{importer} -> {imported}"
            for importer in sorted(graph.modules)
            if importer.startswith("maple_shade.")
            if (own := _subject(importer, ("world", "commands")))
            for imported in graph.find_modules_directly_imported_by(importer)
            if _subject(imported, ("world",)) not in (None, own, *_SHARED)
        ]
        return ContractCheck(kept=not reaching_in, metadata={"imports": reaching_in})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line)
