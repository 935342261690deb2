from games.tasks import imports, study, tables

__all__ = ["imports", "study", "tables"]
