from logitreport.design.plan import make_plan

__all__ = ["make_plan"]
