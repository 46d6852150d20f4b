-- JvLink To Importer. Its users query the same tables and columns as mykeibadb's.
{% include "mykeibadb" %}
