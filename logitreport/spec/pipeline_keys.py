from logitreport.spec import RequireSpec

__all__ = ["RequireSpec"]
