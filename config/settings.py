INSTALLED_APPS = ["games"]
USE_TZ = True
