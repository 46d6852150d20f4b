"""Results, predictions and odds as tables that a user supplies: CSV, Excel, Parquet or a query."""
