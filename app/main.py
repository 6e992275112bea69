from logreg_app.hosts.server import open_course

open_course()
