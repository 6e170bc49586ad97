from django.urls import include, path, re_path

from vtt.views import (
    accounts,
    adventure_files,
    api,
    archives,
    campaign_admin,
    editor,
    home_screen,
    host,
    library,
    lobby,
    maps,
    my_characters,
    pasting,
    pictures,
    pointing,
    regions,
    rehearsal,
    table,
)
from vtt.views.credits import credits_page

# Pages refer to these by relative address, so that one rendering serves every seat.
seat_patterns = [
    path("", table.table, name="table"),
    path("snapshot", table.snapshot, name="snapshot"),
    path("earlier/<slug:before>", table.earlier, name="earlier"),
    re_path(r"^drawer/(?P<name>[a-z-]+)(?:/(?P<subject>[\w.~-]{1,80}))?\Z", table.drawer, name="drawer"),
    path("print-<slug:creature>", table.print_sheet, name="print_sheet"),
    path("invite.svg", table.invite_code, name="invite_code"),
    *adventure_files.seat_patterns,
    *archives.seat_patterns,
    *campaign_admin.seat_patterns,
    *editor.seat_patterns,
    *library.seat_patterns,
    *maps.seat_patterns,
    *my_characters.seat_patterns,
    *pasting.seat_patterns,
    *pointing.seat_patterns,
    *pictures.seat_patterns,
    *regions.seat_patterns,
    *rehearsal.seat_patterns,
]

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("credits/", credits_page, name="credits"),
    path("new/", lobby.new_campaign, name="new_campaign"),
    path("join/<slug:invite>/", lobby.join, name="join"),
    path("s/<slug:token>/", lobby.personal_link, name="personal_link"),
    path("t/<slug:seat_id>/", include(seat_patterns)),
    path("api/v1/commands", api.commands, name="api_commands"),
    path("api/v1/view", api.view, name="api_view"),
    path("api/v1/log", api.read_log, name="api_log"),
    *accounts.urlpatterns,
    *archives.urlpatterns,
    *home_screen.urlpatterns,
    *host.urlpatterns,
    *my_characters.urlpatterns,
    *pictures.urlpatterns,
    *campaign_admin.urlpatterns,
]
