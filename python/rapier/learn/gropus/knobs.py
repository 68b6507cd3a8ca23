import json, os

K = json.loads(os.environ.get("GK", "{}"))
