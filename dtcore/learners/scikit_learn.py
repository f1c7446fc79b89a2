"""What scikit-learn's tools ask of an estimator. It is imported only when they ask, so it stays optional."""

import sys
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Self

from dtcore.data.schema import Task


class NotFittedError(ValueError, AttributeError):
    """The model was used before `fit`. scikit-learn's error of the same name catches it too."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> NotFittedError:
    """Whoever catches scikit-learn's error has imported it, and nobody else should wait for that import."""
    exceptions = sys.modules.get("sklearn.exceptions")
    return (_also_a(exceptions.NotFittedError) if exceptions else NotFittedError)(message)


@cache
def _also_a(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {"__module__": __name__})


class ScikitLearnHooks:
    """Tags, and the routing of `sample_weight` through pipelines and searches."""

    task: ClassVar[Task]
    needs_numbers: ClassVar[bool] = False  # whether training refuses text and blanks

    def __sklearn_is_fitted__(self) -> bool:
        return "schema_" in vars(self)

    def __sklearn_tags__(self) -> object:
        utils = import_module("sklearn.utils")
        classifies = self.task == "classification"
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=not self.needs_numbers, string=not self.needs_numbers),
        )

    def get_metadata_routing(self) -> Any:
        routing = import_module("sklearn.utils.metadata_routing")
        if "_metadata_request" in vars(self):
            return routing.get_routing_for_object(self._metadata_request)
        request = routing.MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        """Whether `fit` wants the weights that a router is given, or under which name they come."""
        return self._request("fit", sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """The same for `score`."""
        return self._request("score", sample_weight)

    def _request(self, method: str, alias: bool | str | None) -> Self:
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param="sample_weight", alias=alias)
        self._metadata_request: object = request  # `clone` copies the attribute of this name
        return self
