storage_type: yaml_file
