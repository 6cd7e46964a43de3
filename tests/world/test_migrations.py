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
