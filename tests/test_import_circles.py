"""The import contracts compare siblings, and so miss a circle through a package's `__init__`."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("istanbul", "istanbul_cli", "istanbul_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    ordered = list(TopologicalSorter(imports).static_order())  # A CycleError names the circle.
    assert ordered.index("istanbul_tui.page") < ordered.index("istanbul_tui.app")
