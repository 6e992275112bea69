"""The line under a picture that says which of a table's rows and features a lesson uses."""

from logreg_app import kit


class Scope(kit.Slot):
    def __init__(self, caption: str) -> None:
        super().__init__("scope", "p.hint.scope")
        self._caption = caption

    def under(self, scene: kit.Scene) -> kit.Scene:
        return scene._replace(picture=[*scene.picture, self])

    def refresh(self) -> None:
        self.show(self._caption)
        self.show_if(self._caption)
