from logreg_app.site import open_course

open_course()
