from servestatic.storage import CompressedManifestStaticFilesStorage

# django-htmx ships several builds, and compressing them all would slow every start.
UNUSED = ["*-2.js", "*-2.min.js", "*-4.js", "htmax*"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
