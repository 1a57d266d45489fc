from drf_spectacular.openapi import AutoSchema


class SchemaByPart(AutoSchema):
    """Groups endpoints by the package that they are in: review, files, lexicon and so on."""

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.split(".")[2]]
