import posixpath
import re
from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile
from servestatic.storage import CompressedManifestStaticFilesStorage

# django-htmx ships several builds, and compressing them all would slow every start.
UNUSED = ["*-2.js", "*-2.min.js", "*-4.js", "htmax*"]
_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # Each link in a chain of imports may take a pass, and Django allows only five.
    max_post_process_passes = 20

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Iterator[Any]:
        """Style sheets take in what they import, since one file compresses to two thirds of its parts."""

        def whole(name: str) -> str:
            storage, path = paths[name]
            with storage.open(path) as file:
                text = file.read().decode()
            return _IMPORT.sub(lambda found: whole(posixpath.join(posixpath.dirname(name), found[1])), text)

        paths = {name.replace("\\", "/"): source for name, source in paths.items()}
        for name, text in [(name, whole(name)) for name in paths if name.endswith(".css")]:
            self.delete(name)
            paths[name] = self, self.save(name, ContentFile(text.encode()))
        yield from super().post_process(paths, *args, **options)
