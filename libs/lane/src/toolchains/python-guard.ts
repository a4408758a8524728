/**
 * The source of a `sitecustomize` module, which Python runs as it starts. It makes whatever would be imported from the
 * user's checkouts, or from another slot, come from this lane's worktree. Putting the worktree first on the path would
 * not do: a module that a task has deleted would still be found in the user's files.
 */
export function pythonGuard(places: { checkouts: readonly string[]; slotsDir: string; tree: string }): string {
  return `import os
import sys

CHECKOUTS = ${JSON.stringify(places.checkouts)}
SLOTS = ${JSON.stringify(places.slotsDir)}
TREE = ${JSON.stringify(places.tree)}
${GUARD}`;
}

const GUARD = `OWN = [os.path.dirname(TREE), os.path.realpath(sys.prefix), os.path.realpath(getattr(sys, "base_prefix", sys.prefix))]


def is_within(folder, path):
    return path == folder or path.startswith(folder + "/")


def in_lane(path):
    if not isinstance(path, str) or not os.path.isabs(path):
        return path
    real = os.path.realpath(path)
    roots = CHECKOUTS
    if is_within(SLOTS, real):
        roots = [os.path.join(SLOTS, real[len(SLOTS) + 1 :].split("/")[0], "tree")]
    for root in roots:
        # An environment that lies inside a checkout keeps its own packages.
        if is_within(root, real) and not any(is_within(own, real) and not is_within(own, root) for own in OWN):
            return TREE + real[len(root) :]
    return path


class LaneFinder(object):
    """Asks the finders that follow it, among them those of editable installs, and corrects their answer."""

    def find_spec(self, name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if not hasattr(finder, "find_spec"):
                return None
            spec = finder.find_spec(name, path, target)
            if spec is not None:
                return self.corrected(name, spec)
        return None

    def corrected(self, name, spec):
        if isinstance(spec.submodule_search_locations, list):
            spec.submodule_search_locations[:] = [in_lane(folder) for folder in spec.submodule_search_locations]
        origin = in_lane(spec.origin)
        if origin == spec.origin or origin == os.path.realpath(spec.origin):
            return spec
        if not os.path.exists(origin):
            missing = getattr(sys.modules["builtins"], "ModuleNotFoundError", ImportError)
            raise missing("No module named %r in the lane's worktree" % name, name=name)
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, origin)


here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [in_lane(folder) for folder in sys.path if folder != here]
# The finder that setuptools installs looks for the user's files first, and a sandbox hides those.
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        for package, folder in list(getattr(module, "MAPPING", {}).items()):
            module.MAPPING[package] = in_lane(folder)
        for folders in getattr(module, "NAMESPACES", {}).values():
            folders[:] = [in_lane(folder) for folder in folders]

# An agent that is a script in the user's checkout needs the modules beside it.
script = os.path.realpath(getattr(sys, "argv", [""])[0])
is_users_agent = os.environ.get("LANEWAY_ROLE") != "check" and script.endswith(".py") and in_lane(script) != script
if sys.version_info[0] >= 3 and not is_users_agent:
    sys.meta_path.insert(0, LaneFinder())

# This module has taken the place of the system's or the project's own, which still has to run.
this_module = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = this_module
`;
