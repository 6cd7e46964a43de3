"""The site's addresses. Evennia's own pages are left out: they know nothing of who is hidden."""

from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from maple_shade.web import (
    account_admin,
    amendments,
    approvals,
    builder,
    characters,
    client,
    conduct,
    events,
    odds,
    own,
    passwords,
    reading,
    record_pages,
    records,
    requests,
    scenes,
    secrets,
    secrets_desk,
    staff_notes,
    time_zones,
)
from maple_shade.web.signing_in import SignIn

account_admin.guard(admin.site)
records.site.password_change_form = admin.site.password_change_form = passwords.ChangeForm

urlpatterns = [
    path("", reading.front, name="index"),
    path("webclient/", client.page, name="webclient"),
    path("webclient/key/", client.key, name="webclient-key"),
    path("rules/", reading.rules, name="rules"),
    path("rules/<str:slug>/", reading.rule, name="rule"),
    path("house-rules/", amendments.editor, name="house-rules"),
    path("house-rules/<int:number>/", amendments.version, name="house-rules-version"),
    path("odds/", odds.page, name="odds"),
    path("characters/", characters.page, name="characters"),
    path("sheet/", own.sheet, name="sheet"),
    path("sheet/build/", builder.page, name="builder"),
    path("approvals/", approvals.queue, name="approvals"),
    path("approvals/<int:number>/", approvals.one, name="approval"),
    path("ledger/", own.ledger, name="ledger"),
    path("rolls/", own.rolls, name="rolls"),
    path("records/", record_pages.index, name="record-pages"),
    path("records/journal/", record_pages.journal, name="journal"),
    path("records/journal/<int:number>/", record_pages.entry, name="journal-entry"),
    path("records/rolls/", record_pages.every_roll, name="every-roll"),
    path("records/rolls/<str:label>/", record_pages.roll, name="roll"),
    path("scenes/", scenes.index, name="scenes"),
    path("scenes/new/", scenes.new, name="scene-new"),
    path("scenes/<int:number>/", scenes.log, name="scene"),
    path("scenes/<int:number>.txt", scenes.log, {"download": True}, name="scene-download"),
    path("secrets/", secrets.own, name="secrets"),
    path("secrets/all/", secrets_desk.index, name="secrets-desk"),
    path("secrets/all/<int:number>/", secrets_desk.one, name="secret"),
    path("notes/", staff_notes.index, name="staff-notes"),
    path("notes/<int:number>/", staff_notes.on_one, name="staff-notes-on"),
    path("events/", events.index, name="events"),
    path("events/new/", events.new, name="event-new"),
    path("events/<int:number>/", events.one, name="event"),
    path("events.ics", events.feed, name="event-feed"),
    path("events/<slug:key>.ics", events.feed, name="own-event-feed"),
    path("requests/", requests.index, name="requests"),
    path("requests/new/", requests.new, name="request-new"),
    path("requests/<int:number>/", requests.one, name="request"),
    path("conduct/", conduct.page, name="conduct"),
    path("timezone/", time_zones.page, name="time-zone"),
    path("auth/login/", SignIn.as_view(), name="login"),
    path("auth/logout/", LogoutView.as_view(next_page="index"), name="logout"),
    path("auth/password/", passwords.ChangePassword.as_view(), name="password"),
    path("auth/reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="password-reset"),
    # Django's own form would allow any number of guesses.
    path("admin/evennia/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/evennia/", admin.site.urls),
    path("admin/", records.site.urls),
]
