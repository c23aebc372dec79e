from logitreport.spec import ImputeSpec

__all__ = ["ImputeSpec"]
