from logitreport.data.source import open_data, open_source

__all__ = ["open_data", "open_source"]
