from importlib.metadata import files

from django.apps import apps
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState


def test_the_migrations_match_the_models(table, settings):
    settings.MIGRATION_MODULES = {}
    loader = MigrationLoader(None)
    detector = MigrationAutodetector(loader.project_state(), ProjectState.from_apps(apps))
    missing = detector.changes(loader.graph).get("maple_shade", [])
    assert [step.describe() for migration in missing for step in migration.operations] == []


def test_they_depend_only_on_migrations_that_evennia_ships(table, settings):
    settings.MIGRATION_MODULES = {}
    shipped = {(file.parts[-3], file.stem) for file in files("evennia") if len(file.parts) > 3}
    needed = {
        dependency
        for (app, _), migration in MigrationLoader(None).disk_migrations.items()
        for dependency in migration.dependencies
        if app == "maple_shade" != dependency[0]
    }
    assert needed
    assert needed <= shipped
